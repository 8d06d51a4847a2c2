#!/bin/sh
# Written by `companion setup`. NetworkManager runs it just before a connection counts as made.
# The parents' page tries a network with a profile in memory. Once that works, this keeps a copy
# that a power cut cannot empty. On Raspberry Pi OS, NetworkManager would save it through netplan.
set -eu
[ "${CONNECTION_ID:-}" = tabletop-trial ] || exit 0
folder=/etc/NetworkManager/system-connections
kept=$folder/tabletop-home.nmconnection
draft=$folder/.tabletop-home

umask 077
sed -e '/^\[\.nmmeta\]/,/^$/d' -e '/^\[connection\]/,/^$/{
        s/^id=.*/id=tabletop-home/
        s/^uuid=.*/uuid=7ab1e709-40e3-4c0a-9d55-3f6c1e0b8a21/
        s/^auth-retries=.*/auth-retries=0/
        /^autoconnect=/d
    }' "$CONNECTION_FILENAME" > $draft
sync --file-system $draft  # With the state of the radio, which may just have been switched on.
mv $draft $kept
sync $folder
nmcli connection load $kept
