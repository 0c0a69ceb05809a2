"""Records one run as the events of docs/trace-format.md. All analysis is left to the reader.

`loading` compiles the project's files with calls of `hooks` in them, which `statements` and `expressions` put there,
and `cache` keeps the result. The hooks write each value, as `values` renders it, to the `journal`. `runners` hears
which test failed.

The program must not notice. So these modules import little that is written in Python, and those that run beside the
program keep their own copy of the built-in names, which a test may replace.
"""
