lowgo_library(lowgo-diagnostics utf8proc)
