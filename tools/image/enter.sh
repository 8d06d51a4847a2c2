#!/usr/bin/env bash
# enter.sh IMAGE OFFSET FOLDER COMMAND...
# Runs COMMAND as root inside the file system at byte OFFSET of IMAGE, with this computer's network
# and with FOLDER, read-only, at /mnt. The file system first grows to the end of IMAGE. Needs root.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

# In namespaces of its own, no mount and no process outlives it, even if it is killed.
[ $$ = 1 ] || exec unshare --mount --uts --pid --fork --kill-child bash "$0" "$@"

image=$1 offset=$2 folder=$3
shift 3
root=$(mktemp -d)
partition=$(losetup --find --show --offset "$offset" "$image")
trap 'umount --recursive --lazy --quiet "$root" || true; rmdir "$root"; losetup -d "$partition"' EXIT
said=$(resize2fs -f "$partition" 2>&1) || { echo "$said" >&2; exit 1; }
mount -t ext4 "$partition" "$root"
mount -t proc proc "$root/proc"
mount --bind -o ro "$folder" "$root/mnt"
mount --bind -o ro /etc/resolv.conf "$root/etc/resolv.conf"
for scratch in dev run tmp var/cache/apt var/lib/apt/lists; do
    mount -t tmpfs -o mode=755 tmpfs "$root/$scratch"
done
chmod 1777 "$root/tmp"
cp -a /dev/{null,zero,full,random,urandom,tty,fd,stdin,stdout,stderr} "$root/dev"
mkdir "$root/dev/pts"
mount -t devpts -o ptmxmode=666 devpts "$root/dev/pts"
ln -s pts/ptmx "$root/dev/ptmx"
cat "$root/etc/hostname" > /proc/sys/kernel/hostname  # Or else sudo complains.

if ! chroot "$root" /bin/true 2> /dev/null; then
    echo "This computer cannot run the image's programs. Install qemu-user-static, or use a Pi." >&2
    exit 1
fi
umask 022
chroot "$root" /usr/bin/env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 \
    DEBIAN_FRONTEND=noninteractive "$@"
sync --file-system "$root"
fstrim "$root" || true  # Deleted files become zeros, which compress.
umount --recursive "$root"
