layline_add_unittest(SupportTests ListTest.cpp LINK LaylineSupport)
