#!/bin/sh
# The `companion` command that `make install` puts on the PATH, from a copy in .venv/bin.
# An environment holds its packages for one version of Python, so after an upgrade of the system
# nothing in it can run, not even to say so.
bin=$(dirname "$(readlink -f "$0")")
python=$(readlink -f "$bin/python")
if [ -x "$python" ] && [ -d "$bin/../lib/${python##*/}" ]; then
    exec "$bin/companion" "$@"
fi
project=$(readlink -f "$bin/../..")
echo "Python has changed since the game was installed. Your games are safe. Run:" >&2
echo "Python a changé depuis l'installation du jeu. Vos parties sont intactes. Lancez :" >&2
echo "    make -C '$project' install" >&2
exit 1
