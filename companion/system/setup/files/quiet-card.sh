#!/bin/sh
# Written by `companion setup`. systemd runs it at each start, to mask what would write to the
# card while nobody expects it: see systemd.generator(7).
units="apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer
    fstrim.timer logrotate.timer man-db.timer dphys-swapfile.service"
# cloud-init has applied the Imager's choices, and would now only rewrite its own files.
[ ! -e /var/lib/cloud/instance/boot-finished ] ||
    units="$units cloud-init.target cloud-init-hotplugd.socket"
for unit in $units; do ln -s /dev/null "$2/$unit"; done
