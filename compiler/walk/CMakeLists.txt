lowgo_library(lowgo-ir)
