lowgo_library(lowgo-source)
