lowgo_library(lowgo-syntax gmp)
