"""The words that a Lesk entry leaves out."""

import stopwordsiso

STOP_WORDS = frozenset(stopwordsiso.stopwords("en"))
