#!/usr/bin/env bash
# base.sh OUT DEBIAN_TAR KERNEL WHEELS
# OUT/card.img, laid out as pi-gen lays out Raspberry Pi OS Lite. Needs root.
set -euo pipefail
out=$1 debian=$2 kernel=$3 wheels=$4
here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/root
release=$(ls "$kernel/modules")
umask 022

imitate_raspberry_pi_os() {
    cp -r --no-preserve=ownership "$here/root/." "$root"
    chmod -R go-w "$root/etc/sudoers.d"
    mkdir -p "$root"/{boot/firmware,var/log/journal}
    for group in gpio spi i2c; do chroot "$root" groupadd --system "$group"; done
    # The real user is in more groups. Here, joining them is left to `companion setup`.
    chroot "$root" useradd --create-home --shell /bin/bash --groups sudo pi
    systemctl --root "$root" --quiet enable agent.service userconfig.service
    systemctl --root "$root" --quiet disable ssh.service getty@tty1.service hostapd.service
    mkdir -p "$root/var/lib/NetworkManager"
    printf '%s\n' '[main]' 'WirelessEnabled=false' > "$root/var/lib/NetworkManager/NetworkManager.state"
    chmod 600 "$root"/usr/lib/netplan/*.yaml
    rm "$root"/etc/ssh/ssh_host_*
    ln -sf /usr/share/zoneinfo/Europe/London "$root/etc/localtime"
    rm -f "$root/var/lib/dbus/machine-id"
    echo uninitialized > "$root/etc/machine-id"
    cp -r "$kernel/modules" "$root/usr/lib/modules"
    chroot "$root" depmod "$release"
}

# None of these matters here, and each makes every boot longer.
shorten_the_boot() {
    systemctl --root "$root" --quiet mask getty-static.service modprobe@.service \
        systemd-{binfmt,firstboot,pstore,random-seed}.service proc-sys-fs-binfmt_misc.automount \
        e2scrub_reap.service \
        {dev-hugepages,dev-mqueue,sys-kernel-debug,sys-kernel-tracing,sys-fs-fuse-connections}.mount
    for rules in 75-probe_mtd 80-net-setup-link; do
        ln -s /dev/null "$root/etc/udev/rules.d/$rules.rules"
    done
    # What the first boot would otherwise bring up to date.
    touch "$root"/{etc,var}/.updated
}

# Debian has no python3-lgpio, so make one from the same release on PyPI. That has no wheel for
# Python 3.13, which loads an older one's library.
install_lgpio() {
    local library=$work/lgpio/usr/lib/python3/dist-packages
    mkdir -p "$work/lgpio/DEBIAN"
    python3 -m zipfile --extract "$wheels"/lgpio-*.whl "$library"
    mv "$library"/_lgpio.*.so "$library/_lgpio.so"
    printf '%s\n' 'Package: python3-lgpio' 'Version: 0.2.2' 'Architecture: amd64' \
        'Maintainer: none' 'Description: lgpio' > "$work/lgpio/DEBIAN/control"
    dpkg-deb --build "$work/lgpio" "$root/lgpio.deb" > /dev/null
    chroot "$root" dpkg --install /lgpio.deb > /dev/null
    chroot "$root" py3compile --package python3-lgpio
    rm "$root/lgpio.deb"
}

stand_in_for_pypi() {
    mkdir "$root/srv/wheels"
    cp "$wheels"/*.whl "$root/srv/wheels"
    rm "$root"/srv/wheels/lgpio-*
}

make_initrd() {
    local initrd=$work/initrd
    mkdir -p "$initrd"/{bin,dev,proc,run,root,modules}
    cp "$root/usr/bin/busybox" "$initrd/bin"
    cp "$here/init" "$initrd"
    chroot "$root" modprobe --set-version "$release" --show-depends --all \
        virtio_pci virtio_blk virtio_console crc32c_generic ext4 snd-ens1370 |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
        while read -r module; do
            cp "$root$module" "$initrd/modules"
            basename "$module" >> "$initrd/modules/order"
        done
    (cd "$initrd" && find . | bin/busybox cpio -o -H newc > "$work/initramfs8" 2> /dev/null)
}

# An MBR, 512 MiB of FAT at 8 MiB, and a root with 20% + 200 MiB to spare.
make_card() {
    local card=$out/card.img mebibytes
    mebibytes=$(($(du -sm "$root" | cut -f1) * 6 / 5 + 200))
    truncate --size $((520 + mebibytes))M "$card"
    printf '%s\n' 'label: dos' 'label-id: 0x0a1b2c3d' '8MiB,512MiB,c' '520MiB,,83' |
        sfdisk --quiet "$card"
    mformat -i "$card@@8M" -F -c 1 -T $((512 * 2048)) -v bootfs ::
    mcopy -i "$card@@8M" "$here"/boot/* "$work/initramfs8" ::
    mcopy -i "$card@@8M" "$kernel/vmlinuz" ::kernel8.img
    mke2fs -q -F -t ext4 -L rootfs -d "$root" \
        -E "offset=$((520 << 20)),nodiscard,lazy_itable_init=0" "$card" "${mebibytes}M"
}

mkdir "$root"
tar --extract --file "$debian" --directory "$root"
imitate_raspberry_pi_os
install_lgpio
stand_in_for_pypi
shorten_the_boot
make_initrd
make_card
