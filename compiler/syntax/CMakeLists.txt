# Statically, because few of the machines that lowgo is unpacked on have it.
lowgo_library(lowgo-diagnostics -l:libutf8proc.a)
