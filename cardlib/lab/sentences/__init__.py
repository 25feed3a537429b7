"""Questions built as sentences: a pile, a way to deal, and up to four conditions."""
