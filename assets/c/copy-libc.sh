#!/bin/sh
# The sanitizers and valgrind spend most of a short run reading the C library's debug symbols. This copy leads to none.
# The compiler, $0, may link against a library of its own that programs do not run with, and then nothing is copied.
linked=$("$0" -print-file-name=libc.so.6)
for loaded in $(LD_TRACE_LOADED_OBJECTS=1 /bin/sh); do
  [ ! "$loaded" -ef "$linked" ] || objcopy -R .note.gnu.build-id -R .gnu_debuglink "$linked" libc.so.6 || rm -f libc.so.6
done
