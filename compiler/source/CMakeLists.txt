lowgo_library(LLVMSupport)
