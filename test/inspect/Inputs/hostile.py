"""Writes a Go file, into the folder given, whose name and text try to become markup."""

import sys
from pathlib import Path

SOURCE = """\ufeffpackage main

type tagged struct {
\tfield int `html:"</script><img src=x onerror=alert(2)>"`
}

func generic[T any](value T) {
\tdefer func() { _ = value }() // <!-- <script> {{policy}} <!-- data and script -->
}

func main() {
\tgeneric(struct{ a int "</SCRIPT ><b>\\n#origin 9 9" }{})
//line </script><i>:70
\tfor range 2 {
\t\tdefer println("</script><script>alert(1)</script> \\xff &lt; ]]>") // \x1b[2J \u202e \u2028
\t}
\tprintln(`
#origin 99 99
</style></textarea>`)
}
"""

Path(sys.argv[1], "é <img src=x onerror=alert(3)>.go").write_bytes(SOURCE.replace("\n", "\r\n").encode())
