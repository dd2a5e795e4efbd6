lowgo_library(lowgo-ir lowgo-check)
