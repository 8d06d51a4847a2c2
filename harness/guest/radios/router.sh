# Gives the phone and the router a radio and a network namespace each, and starts the router.
set -eu
move() {
    phy=$(cat "/sys/class/net/$1/phy80211/name")
    echo 0 > "$(echo /sys/class/ieee80211/"$phy"/rfkill*)/soft"
    ip netns add "$2"
    iw phy "$phy" set netns name "$2"
}
move wlan1 phone
move wlan2 home
home="ip netns exec home"

$home hostapd -B /run/firmware/hostapd.conf
ip -n home address add 192.168.1.1/24 dev wlan2
ip -n home address add fd00::1/64 dev wlan2 nodad
$home dnsmasq --conf-file=/dev/null --pid-file= --leasefile-ro --no-resolv --no-hosts \
    --dhcp-authoritative --no-ping --dhcp-range=192.168.1.10,192.168.1.99,1h \
    --dhcp-range=fd00::,ra-only --address=/pool.ntp.org/192.168.1.1 --local='/#/'
