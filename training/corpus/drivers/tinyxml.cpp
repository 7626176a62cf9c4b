// Numbers the elements of an XML file that have no type, and prints it.
#include "tinyxml.h"

static void number(TiXmlElement *Element, int &Count) {
  for (; Element; Element = Element->NextSiblingElement()) {
    if (!Element->Attribute("type"))
      Element->SetAttribute("number", ++Count);
    number(Element->FirstChildElement(), Count);
  }
}

int main(int, char **Arguments) {
  TiXmlDocument Document;
  if (!Document.LoadFile(Arguments[1]))
    return 1;
  int Count = 0;
  number(Document.RootElement(), Count);
  TiXmlPrinter Printer;
  Document.Accept(&Printer);
  puts(Printer.CStr());
}
