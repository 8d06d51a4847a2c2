#!/usr/bin/env bash
# install.sh PACKAGE...
# Runs inside the image, with the project at /mnt.
set -euo pipefail
venv=/opt/tabletop-companion
first_boot_mark=$(cat /etc/machine-id)

apt-get update -qq --error-on=any
apt-get install -y -qq --no-install-recommends "$@"

# lgpio and spidev are the system's.
python3 -m venv --system-site-packages $venv
$venv/bin/pip install --quiet --no-cache-dir /mnt
ln -s $venv/bin/companion /usr/local/bin/companion
$venv/bin/python -I -m companion.system.setup.card install

# With any host name, the Imager asks for a package that is there already, and apt would run
# during the first game.
sed -i '/^ *- *package.update.upgrade.install/d' /etc/cloud/cloud.cfg /etc/cloud/cloud.cfg.d/*.cfg

echo tabletop > /etc/hostname
sed -i 's/\braspberrypi\b/tabletop/' /etc/hosts

# Each box makes its own identity and keys at its first start.
echo "$first_boot_mark" > /etc/machine-id
rm -f /etc/ssh/ssh_host_* /var/lib/dbus/machine-id /var/lib/systemd/random-seed
