layline_add_unittest(ReportTests ReportTest.cpp LINK LaylineReport)
