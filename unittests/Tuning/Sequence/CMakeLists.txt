layline_add_unittest(SequenceTests
  SearchTest.cpp
  SequencesTest.cpp
  LINK LaylineSequence)
