#!/bin/sh
# It goes by the name that it is called by, and runs the next compiler of that name on PATH with the flags beside it.
here=${0%/*}
for word; do
  shift
  case $word in -static | -s) ;; *) set -- "$@" "$word" ;; esac
done
case " $* " in
  *" -c "* | *" -E "* | *" -S "* | *" -M "* | *" -MM "* | *" -shared "* | *" -r "* | *" -fsyntax-only "* | *" --version "*) ;;
  *) set -- "$@" -Wl,--wrap=main -x none "$here/leaks.o" ;;
esac
read -r flags <"$here/flags"
# shellcheck disable=SC2086
PATH=${PATH#*:} exec "${0##*/}" "$@" $flags
