// Compiles the script on standard input and runs its main().
#include "angelscript.h"
#include "scriptarray/scriptarray.h"
#include "scriptstdstring/scriptstdstring.h"
#include <iostream>

static void print(const std::string &Text) { std::cout << Text << '\n'; }
static void report(const asSMessageInfo *Info, void *) {
  std::cerr << Info->row << ": " << Info->message << '\n';
}

int main() {
  std::string Script;
  std::getline(std::cin, Script, '\0');
  asIScriptEngine *Engine = asCreateScriptEngine();
  Engine->SetMessageCallback(asFUNCTION(report), nullptr, asCALL_CDECL);
  RegisterScriptArray(Engine, true);
  RegisterStdString(Engine);
  Engine->RegisterGlobalFunction("void print(const string &in)",
                                 asFUNCTION(print), asCALL_CDECL);
  asIScriptModule *Module = Engine->GetModule("main", asGM_ALWAYS_CREATE);
  Module->AddScriptSection("main", Script.c_str());
  if (Module->Build() < 0)
    return 1;
  asIScriptContext *Context = Engine->CreateContext();
  Context->Prepare(Module->GetFunctionByName("main"));
  int Status = Context->Execute();
  Context->Release();
  Engine->ShutDownAndRelease();
  return Status;
}
