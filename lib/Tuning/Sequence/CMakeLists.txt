layline_add_library(LaylineSequence
  Gates.cpp
  Sequences.cpp
  Traits.cpp
  LINK LaylineFrequency LaylineHost)
layline_embed_text(LaylineSequence sequences.json Sequences.inc)
