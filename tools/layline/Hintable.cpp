//===- Hintable.cpp - Where a hint can be written -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Hintable.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace layline;

/// Returns the operands of \p E if it is `a && b` or `a || b`.
static SmallVector<const Expr *, 2> logicalOperands(const Expr *E) {
  if (const auto *Op = dyn_cast<BinaryOperator>(E); Op && Op->isLogicalOp())
    return {Op->getLHS(), Op->getRHS()};
  // In a template, any overload in sight makes it a call for the time being.
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E);
      Call && Call->isTypeDependent() &&
      llvm::is_contained({OO_AmpAmp, OO_PipePipe}, Call->getOperator()))
    return {Call->getArg(0), Call->getArg(1)};
  return {};
}

static const Expr *bare(const Expr *E) {
  for (const Expr *Last = nullptr; E != std::exchange(Last, E);)
    E = E->IgnoreImplicit()->IgnoreParens();
  return E;
}

static const Expr *withoutNegations(const Expr *E) {
  const auto *Not = dyn_cast<UnaryOperator>(E = bare(E));
  return Not && Not->getOpcode() == UO_LNot
             ? withoutNegations(Not->getSubExpr())
             : E;
}

static Hintable::Form formOf(const Expr *Written) {
  const auto *Op = dyn_cast<BinaryOperator>(Written);
  QualType Type = Written->IgnoreUnlessSpelledInSource()->getType();
  if (Type->isDependentType() || Type->isRecordType())
    return Hintable::Form::Object;
  return Written->isKnownToHaveBooleanValue() && !(Op && Op->isCommaOp())
             ? Hintable::Form::Boolean
             : Hintable::Form::Scalar;
}

namespace {
class Finder : public ConstDynamicRecursiveASTVisitor, public ASTConsumer {
public:
  Finder(const Unit &U, const LineSet &Wanted, Hintables &Result)
      : U(U), Wanted(Wanted), Result(Result) {}

  void HandleTranslationUnit(ASTContext &NewContext) override;

  bool TraverseDecl(const Decl *D) override {
    return (D && !isa<TranslationUnitDecl>(D) &&
            SM->isInSystemHeader(D->getLocation())) ||
           ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitIfStmt(const IfStmt *S) override {
    if (!S->isConstexpr() && !S->isConsteval() && !S->hasVarStorage())
      addTests(S->getCond(), S->getIfLoc());
    return true;
  }
  bool VisitWhileStmt(const WhileStmt *S) override {
    return S->hasVarStorage() || addLoop(S->getCond(), S->getWhileLoc());
  }
  bool VisitDoStmt(const DoStmt *S) override {
    return addLoop(S->getCond(), S->getWhileLoc());
  }
  bool VisitForStmt(const ForStmt *S) override {
    return S->getConditionVariable() || addLoop(S->getCond(), S->getForLoc());
  }
  bool VisitConditionalOperator(const ConditionalOperator *E) override {
    addTests(E->getCond(), E->getQuestionLoc());
    return true;
  }
  bool VisitExpr(const Expr *E) override {
    for (const Expr *Operand : logicalOperands(E))
      addTests(Operand, E->getExprLoc());
    return true;
  }
  bool VisitSwitchStmt(const SwitchStmt *S) override;

private:
  SourceLocation atLevel(SourceLocation Loc, FileID Level, bool IsEnd) const;
  const std::string &pathOf(FileID File);
  bool isWanted(const Expr *E);
  Hintable *addWritten(const Expr *E, SourceLocation Owner);
  Hintable *add(const Expr *E, SourceLocation Owner);
  void addTests(const Expr *E, SourceLocation Owner);
  bool addLoop(const Expr *E, SourceLocation Owner);

  const Unit &U;
  const LineSet &Wanted;
  Hintables &Result;
  ASTContext *Context = nullptr;
  const SourceManager *SM = nullptr;
  std::map<FileID, std::string> Paths;
};

class FindAction : public ASTFrontendAction {
public:
  explicit FindAction(std::unique_ptr<Finder> Consumer)
      : Consumer(std::move(Consumer)) {}
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::move(Consumer);
  }

private:
  std::unique_ptr<Finder> Consumer;
};
} // namespace

/// Returns the token of \p Level that the token at \p Loc is the start, or the
/// end, of the expansion of. The result is invalid if there is none.
SourceLocation Finder::atLevel(SourceLocation Loc, FileID Level,
                               bool IsEnd) const {
  while (Loc.isValid() && SM->getFileID(Loc) != Level) {
    if (!Loc.isMacroID())
      return {};
    unsigned Length = Lexer::MeasureTokenLength(SM->getSpellingLoc(Loc), *SM,
                                                Context->getLangOpts());
    if (IsEnd ? !SM->isAtEndOfImmediateMacroExpansion(
                    Loc.getLocWithOffset(Length), &Loc)
              : !SM->isAtStartOfImmediateMacroExpansion(Loc, &Loc))
      return {};
  }
  return Loc;
}

/// Returns nothing for a system header, and for what is no file.
const std::string &Finder::pathOf(FileID File) {
  auto [It, IsNew] = Paths.try_emplace(File);
  if (auto Entry = IsNew ? SM->getFileEntryRefForID(File) : std::nullopt;
      Entry && !SM->isInSystemHeader(SM->getLocForStartOfFile(File)))
    It->second = realPath(resolve(U.Directory, Entry->getName()));
  return It->second;
}

bool Finder::isWanted(const Expr *E) {
  CharSourceRange Range = SM->getExpansionRange(E->getSourceRange());
  const std::string &File = pathOf(SM->getFileID(Range.getBegin()));
  auto First =
      Wanted.lower_bound({File, SM->getExpansionLineNumber(Range.getBegin())});
  return First != Wanted.end() && First->first == File &&
         First->second <= SM->getExpansionLineNumber(Range.getEnd());
}

Hintable *Finder::addWritten(const Expr *E, SourceLocation Owner) {
  FileID Level = SM->getFileID(Owner);
  SourceLocation Begin = atLevel(E->getBeginLoc(), Level, /*IsEnd=*/false);
  SourceLocation Last = atLevel(E->getEndLoc(), Level, /*IsEnd=*/true);
  if (Begin.isInvalid() || Last.isInvalid())
    return nullptr;
  auto Spelled = CharSourceRange::getTokenRange(SM->getSpellingLoc(Begin),
                                                SM->getSpellingLoc(Last));
  StringRef Text = Lexer::getSourceText(Spelled, *SM, Context->getLangOpts());
  auto [File, Offset] = SM->getDecomposedLoc(Spelled.getBegin());
  unsigned Line = SM->getLineNumber(File, Offset);
  // With a directive in it, another configuration might get half of the hint.
  // After a #line, the file was generated.
  if (Text.empty() || Text.contains('#') || pathOf(File).empty() ||
      SM->getPresumedLineNumber(Spelled.getBegin()) != Line)
    return nullptr;

  Hintable &Own =
      Result.Found[{pathOf(File), Offset, unsigned(Offset + Text.size())}];
  Own.Kind =
      std::max(Own.Uses++ ? Own.Kind : Hintable::Form::Boolean,
               Owner.isMacroID() ? std::max(formOf(E), Hintable::Form::Scalar)
                                 : formOf(E));
  Own.Line = Line;
  Own.IsWanted |= isWanted(E);
  if (Owner.isMacroID())
    Own.Macro = SM->getFileOffset(
        SM->getSLocEntry(Level).getExpansion().getSpellingLoc());
  return &Own;
}

/// \p Owner is the token that tests \p E.
Hintable *Finder::add(const Expr *E, SourceLocation Owner) {
  // A macro may also make a string of its argument, or use it twice.
  if (SM->isMacroArgExpansion(Owner) || E->getType()->isVectorType() ||
      (!Owner.isMacroID() && !isWanted(E)))
    return nullptr;
  // Parentheses that come from a macro have to be wrapped with the rest.
  E = E->IgnoreImplicit();
  if (const auto *Parens = dyn_cast<ParenExpr>(E))
    if (Hintable *Inner = add(Parens->getSubExpr(), Owner))
      return Inner;
  return addWritten(E, Owner);
}

/// Adds \p E, unless clang makes several branches of it. Its parts are then
/// added when they are visited.
void Finder::addTests(const Expr *E, SourceLocation Owner) {
  const Expr *Core = withoutNegations(E);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Core)) {
    addTests(Choice->getTrueExpr(), Choice->getQuestionLoc());
    addTests(Choice->getFalseExpr(), Choice->getQuestionLoc());
  } else if (logicalOperands(Core).empty() && !Core->getType()->isVoidType()) {
    add(E, Owner);
  }
}

/// A loop has a branch on the whole of its condition, unless that is constant.
bool Finder::addLoop(const Expr *E, SourceLocation Owner) {
  if (E && (E->isValueDependent() || !E->isEvaluatable(*Context)))
    add(E, Owner);
  return true;
}

bool Finder::VisitSwitchStmt(const SwitchStmt *S) {
  QualType Type = S->getCond()->getType();
  if (S->hasVarStorage() || !Type->isIntegerType() ||
      Context->getTypeSize(Type) > Context->getTypeSize(Context->LongTy))
    return true;
  std::map<std::string, std::string> Cases;
  for (const SwitchCase *Each = S->getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase())
    if (const auto *Case = dyn_cast<CaseStmt>(Each)) {
      if (Case->getLHS()->isValueDependent() || Case->caseStmtIsGNURange())
        return true;
      // A hint makes the value a long, to which each case must convert as it
      // is.
      llvm::APSInt Value = Case->getLHS()->EvaluateKnownConstInt(*Context);
      if (Value.isUnsigned() && Value.isSignBitSet())
        return true;
      std::string Number = llvm::toString(Value, /*Radix=*/10);
      StringRef Text = Lexer::getSourceText(
          CharSourceRange::getTokenRange(Case->getLHS()->getSourceRange()), *SM,
          Context->getLangOpts());
      bool IsAtHand = !Text.empty() && !Text.contains('\n') &&
                      Case->getCaseLoc().isFileID() &&
                      S->getSwitchLoc().isFileID();
      Cases[Number] = IsAtHand ? Text.str() : Number;
    }
  const auto *Op = dyn_cast<BinaryOperator>(bare(S->getCond()));
  if (Hintable *Own = Op && Op->isCommaOp()
                          ? nullptr
                          : add(S->getCond(), S->getSwitchLoc())) {
    Own->Kind = Hintable::Form::Choice;
    Own->Cases = std::move(Cases);
  }
  return true;
}

void Finder::HandleTranslationUnit(ASTContext &NewContext) {
  Context = &NewContext;
  SM = &Context->getSourceManager();
  TraverseAST(NewContext);
  for (unsigned I = 0; I < SM->local_sloc_entry_size(); ++I)
    if (const SrcMgr::SLocEntry &Entry = SM->getLocalSLocEntry(I);
        Entry.isExpansion() && Entry.getExpansion().isMacroBodyExpansion()) {
      auto [File, Offset] =
          SM->getDecomposedLoc(Entry.getExpansion().getSpellingLoc());
      if (File.isValid() && !pathOf(File).empty())
        ++Result.Expansions[{pathOf(File), Offset}];
    }
}

void Hintables::add(const Hintables &Other) {
  for (const auto &[Range, Each] : Other.Found)
    if (auto [It, IsNew] = Found.try_emplace(Range, Each); !IsNew) {
      It->second.Kind = std::max(It->second.Kind, Each.Kind);
      It->second.Uses += Each.Uses;
      It->second.IsWanted |= Each.IsWanted;
    }
  for (const auto &[Body, Count] : Other.Expansions)
    Expansions[Body] += Count;
}

bool Hintables::isSafe(const FileRange &Range) const {
  const Hintable &Own = Found.at(Range);
  if (!Own.Macro)
    return true;
  auto It = Expansions.find({Range.File, *Own.Macro});
  return It != Expansions.end() && It->second == Own.Uses;
}

Hintables layline::findHintables(StringRef Driver, const Unit &U,
                                 const LineSet &Wanted) {
  std::vector<std::string> Command = {Driver.str(), "-O2"};
  llvm::append_range(Command, U.Arguments);
  llvm::append_values(Command, "-fsyntax-only", "-fno-caret-diagnostics",
                      "-fno-sanitize=cfi", "-x", U.Language, U.Input);
  // Each thread needs a working directory of its own.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      llvm::vfs::createPhysicalFileSystem();
  if (!U.Directory.empty() && Disk->setCurrentWorkingDirectory(U.Directory))
    return {};
  auto Files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Disk);
  Hintables Result;
  tooling::ToolInvocation Parse(
      Command,
      std::make_unique<FindAction>(std::make_unique<Finder>(U, Wanted, Result)),
      Files.get());
  // The real compile has already said what there is to say.
  IgnoringDiagConsumer Silence;
  Parse.setDiagnosticConsumer(&Silence);
  Parse.run();
  return Result;
}
