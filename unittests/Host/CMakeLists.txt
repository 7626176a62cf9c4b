layline_add_unittest(HostTests HostTest.cpp LINK LaylineHost)
