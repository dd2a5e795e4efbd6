lowgo_library(lowgo-types)
