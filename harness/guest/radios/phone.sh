# phone.sh join SSID_IN_HEX PASSWORD, or phone.sh COMMAND...: runs on the phone, with its own DNS.
set -eu
case $1 in
join)
    systemctl --quiet stop phone-radio 2> /dev/null || true
    printf 'ctrl_interface=/run/phone\nnetwork={\nssid=%s\npsk="%s"\nproto=RSN\nscan_freq=2412 2437\n}\n' \
        "$2" "$3" > /run/phone.conf
    ip -n phone link set wlan1 up
    # The router's next advertisement may be minutes away.
    ip -n phone address replace fd00::2/64 dev wlan1 nodad
    systemd-run --quiet --collect --unit=phone-radio \
        ip netns exec phone wpa_supplicant -i wlan1 -c /run/phone.conf
    printf '#!/bin/sh\nexec sh /run/firmware/phone.sh "$1"\n' > /dev/shm/lease
    chmod +x /dev/shm/lease
    ip netns exec phone busybox udhcpc -i wlan1 -s /dev/shm/lease -f -q -n -t 40 -T 1
    ;;
deconfig) ip -4 address flush dev wlan1 ;;
leasefail | nak) ;;
bound)
    ip address add "$ip/$mask" dev wlan1
    ip route add default via "$router"
    echo "nameserver $dns" > /run/phone-resolv.conf
    ;;
*) exec ip netns exec phone sh -c 'mount --bind /run/phone-resolv.conf /etc/resolv.conf && "$@"' - "$@" ;;
esac
