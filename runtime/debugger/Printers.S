// Puts printers.py where gdb looks for an executable's own scripts. Only a build with -g keeps the section.
#include "platform/Assembly.h"

#define PYTHON_TEXT 4

.section .debug_gdb_scripts, "", @progbits
.byte PYTHON_TEXT
.ascii "lowgo-printers\n"
.incbin "debugger/printers.py"
.byte 0
