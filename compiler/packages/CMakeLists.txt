lowgo_library(lowgo-check)
