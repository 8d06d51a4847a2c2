#!/usr/bin/env bash
# debian.sh OUT MIRROR SECURITY_MIRROR
# All that comes from Debian: OUT/debian.tar, which is Trixie with those of Raspberry Pi OS Lite's
# packages that matter here, and OUT/kernel/, the packages of a kernel. Needs root.
set -euo pipefail
export out=$1 mirror=$2 security=$3

packages=(
    systemd-sysv udev dbus libpam-systemd kmod sudo procps e2fsprogs dosfstools alsa-utils
    cloud-init openssh-server polkitd busybox-static
    network-manager netplan.io wpasupplicant dnsmasq-base wireless-regdb rfkill iw iproute2
    avahi-daemon libnss-mdns systemd-timesyncd cron logrotate curl
    hostapd  # Not in Raspberry Pi OS. It is the home's router.
    python3-venv python3-spidev python3-smbus2 python3-gpiozero
)

# Bookworm's build of Linux 6.12, as the compiler of a Debian 12 can make a module for it.
fetch_kernel() {
    local root=$1 version
    mkdir -p "$root/kernel/lists/partial"
    echo "deb $security bookworm-security main" > "$root/kernel/sources.list"
    bookworm() {
        chroot "$root" env -C /kernel "$@" -qq -o APT::Sandbox::User=root \
            -o Dir::Etc::SourceList=/kernel/sources.list -o Dir::State::Lists=/kernel/lists
    }
    bookworm apt-get update
    version=$(bookworm apt-cache show --no-all-versions linux-image-6.12-amd64 |
        sed -n 's/^Depends: linux-image-\([^ ]*\)-amd64.*/\1/p')
    bookworm apt-get download \
        "linux-image-$version-amd64" "linux-headers-$version-"{amd64,common} "linux-kbuild-$version"
    mkdir "$out/kernel"
    mv "$root"/kernel/*.deb "$out/kernel"
    rm -r "$root/kernel"
}
export hook="$(declare -f fetch_kernel); fetch_kernel \"\$1\""

mmdebstrap --quiet --mode=root --variant=minbase --architectures=amd64 --include="${packages[*]}" \
    --dpkgopt=force-unsafe-io \
    --dpkgopt='path-exclude=/usr/share/doc/*' \
    --dpkgopt='path-exclude=/usr/share/man/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    --customize-hook='bash -euo pipefail -c "$hook" - "$1"' \
    trixie "$out/debian.tar" \
    "deb $mirror trixie main non-free" "deb $security trixie-security main"
