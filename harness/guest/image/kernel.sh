#!/usr/bin/env bash
# kernel.sh OUT PACKAGES
# From the kernel's PACKAGES: OUT/vmlinuz, and OUT/modules/ with the board and the drivers that the
# tests use. Nothing is installed or loaded on this computer.
set -euo pipefail
out=$1 packages=$2
here=$(dirname "$(readlink -f "$0")")
PATH=$PATH:/usr/sbin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

drivers=(
    virtio_pci virtio_blk virtio_console virtio_rng crc32c_generic ext4
    vfat nls_cp437 nls_ascii nls_utf8 autofs4
    snd-ens1370 xhci-pci snd-usb-audio evdev uinput
    mac80211_hwsim ccm ctr gcm cmac ghash-generic dummy
)

for package in "$packages"/*.deb; do dpkg-deb --extract "$package" "$work"; done
[ -e "$work/lib/modules" ] || { mkdir -p "$work/lib"; ln -s ../usr/lib/modules "$work/lib/"; }
release=$(basename "$work"/boot/vmlinuz-* | cut -d- -f2-)
cp "$work/boot/vmlinuz-$release" "$out/vmlinuz"

# The headers name their common part by an absolute path.
headers=$work/usr/src/linux-headers-$release
echo "include ${headers%amd64}common/Makefile" > "$headers/Makefile"
cp -r "$here/board" "$work/board"
make --silent -C "$headers" M="$work/board" CONFIG_DEBUG_INFO_BTF_MODULES= modules

all=$work/lib/modules/$release kept=$out/modules/$release
mkdir -p "$kept"
cp "$all"/modules.{order,builtin,builtin.modinfo} "$kept"
cp "$work/board/board.ko" "$kept"
depmod --basedir "$work" "$release"
modprobe --dirname "$work" --set-version "$release" --show-depends --all "${drivers[@]}" |
    awk '$1 == "insmod" { print $2 }' | sort --unique |
    while read -r module; do cp "$module" "$kept"; done

# Checking a module's signature and type information would take a fifth of each boot.
xz --decompress "$kept"/*.xz
for module in "$kept"/*.ko; do objcopy --strip-debug --remove-section=.BTF "$module"; done
