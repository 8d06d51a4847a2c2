#!/bin/sh
# Stand-ins for the system's programs, chosen by the name they are called under. StandInOs copies
# this into a tree's usr/bin. They keep their state in that tree, and refuse any file outside it.
set -eu
root=${0%/usr/bin/*}
program=${0##*/}
state=$root/run/state
unit=$root/etc/systemd/system/tabletop-companion.service

fail() { echo "$program: $1" >&2; exit 1; }
as_root() { [ -n "${STAND_IN_ROOT:-}" ] || fail "Permission denied"; }
show() { read -r value <"$state/$1"; echo "$value"; }
inside() {
    for word; do
        case $word in
        -* | "$root"/*) ;;
        *) fail "$word is outside the stand-in tree" ;;
        esac
    done
}
changing() {
    as_root
    read -r left <"$state/changes-left"
    [ "$left" -gt 0 ] || fail "Input/output error"
    echo $((left - 1)) >"$state/changes-left"
    echo "$program $*" >>"$root/run/changes"
}

case "$program $*" in
"sudo "*)
    [ ! -e "$state/no-sudo" ] || fail "a password is required"
    inside "$1"
    STAND_IN_ROOT=yes exec "$@"
    ;;
"cat "*) as_root; inside "$@"; command -p cat "$@" ;;
"python3 -IS "*/durable.py\ *)
    inside "$4"
    changing "$4"
    # The real one is slow to start, so it runs only for a test that names a Python.
    [ -e "$state/python" ] || { command -p install -D "$3" "$4"; exit; }
    read -r python <"$state/python"
    exec "$python" "$@"
    ;;
"rm "*) inside "$@"; changing "$@"; command -p rm "$@" ;;
"sync ") ;;

"id -u") echo 1000 ;;
"id -un") show user ;;
"id -Gn") show login-groups ;;
"id -Gn -- "*) command -p grep -E "[:,]$3(,|\$)" "$root/etc/group" | command -p cut -d: -f1 ;;
"gpasswd --add "* | "gpasswd --delete "*)
    command -p grep -q "^$3:" "$root/etc/group" || fail "group '$3' does not exist"
    changing "$@"
    if [ "$1" = --add ]; then members=$2; else members=; fi
    command -p sed -i -E "s/^($3:x:[0-9]+:).*/\\1$members/" "$root/etc/group"
    ;;

"systemctl show --property="*" --value tabletop-companion.service") show "${2#--property=}" ;;
"systemctl daemon-reload") changing "$@" ;;
"systemctl enable tabletop-companion.service")
    [ -e "$unit" ] || fail "Unit file does not exist."
    changing "$@"
    echo enabled >"$state/UnitFileState"
    ;;
"systemctl start tabletop-companion.service")
    changing "$@"
    echo active >"$state/ActiveState"
    echo 1 >"$state/MainPID"
    echo '{"17": "lg"}' >"$root/run/busy-pins"
    ;;
"systemctl stop tabletop-companion.service" | "systemctl disable --now tabletop-companion.service")
    changing "$@"
    echo inactive >"$state/ActiveState"
    echo 0 >"$state/MainPID"
    echo '{}' >"$root/run/busy-pins"
    [ "$1" = stop ] || echo disabled >"$state/UnitFileState"
    ;;
"systemctl --no-ask-password poweroff")
    command -p grep -qs login1.power-off "$root"/etc/polkit-1/rules.d/*.rules ||
        fail "Interactive authentication required."
    echo poweroff >>"$root/run/changes"
    ;;
"pkcheck --action-id org.freedesktop.login1.power-off --process "*)
    command -p grep -qs login1.power-off "$root"/etc/polkit-1/rules.d/*.rules || exit 2
    ;;

"vcgencmd get_throttled") show throttled ;;
"vcgencmd get_config "*) command -p grep "^$2=" "$state/booted" || echo "$2=0" ;;
"pico2wave -w "* | "espeak-ng -w "*)
    command -p cat >"$root/run/spoken"
    printf 'RIFF(\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\200>\0\0\0}\0\0\2\0\20\0data\4\0\0\0zzzz' >"$2"
    ;;
"aplay "*)
    # The default speaker is PipeWire's, if that is installed, and so needs a login session.
    case $* in
    *CARD=*) [ ! -e "$state/cards-busy" ] || fail "Device or resource busy" ;;
    *) [ ! -e "$state/pipewire" ] || [ -n "${XDG_RUNTIME_DIR:-}" ] || fail "Host is down" ;;
    esac
    exec /bin/cat >"$root/run/played"
    ;;
*) fail "no stand-in for: $*" ;;
esac
