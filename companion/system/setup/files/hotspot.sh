#!/bin/sh
# Written by `companion setup`. NetworkManager runs it when a connection comes or goes.
# While the box's hotspot is up, it gives phones an address, and the box's address for every name,
# which makes them open its page. NetworkManager's own sharing would also route, write its leases
# to the card, and need a setting that applies to every shared connection.
[ "${CONNECTION_ID:-}" = tabletop-hotspot ] || exit 0
unit=tabletop-companion-hotspot.service
box=${IP4_ADDRESS_0%%/*}

case $2 in
up)
    systemctl --quiet stop $unit 2> /dev/null
    systemd-run --quiet --collect --unit=$unit --property=Restart=on-failure \
        dnsmasq --keep-in-foreground --conf-file=/dev/null --pid-file= --leasefile-ro \
        --bind-interfaces --interface="$1" --except-interface=lo --no-resolv --no-hosts \
        --dhcp-authoritative --dhcp-range="${box%.*}.10,${box%.*}.99,1h" \
        --address="/#/$box" --local='/#/'
    ;;
down) systemctl --quiet stop $unit ;;
esac
