#!/bin/sh
# Written by `companion setup`. Root runs it when the game stops, with the game's user.
# After a failure, it leaves a report on the boot drive, which any computer can read. It takes only
# what the game wrote for that purpose, as the journal holds the page's key.
[ "$SERVICE_RESULT" != success ] || exit 0
report=/boot/firmware/start-fault.txt

text=$(
    printf '\357\273\277'
    {
        echo "Le jeu n'a pas pu démarrer, ou s'est arrêté. / The game could not start, or stopped."
        echo "$SERVICE_RESULT: ${EXIT_CODE:-} ${EXIT_STATUS:-}"
        tr -d '\0' < /proc/device-tree/model
        printf '\nLinux %s\n\n' "$(uname -r)"
        # As the user, so that a link cannot lead to a file that only root may read.
        setpriv --reuid="$1" --regid=nogroup --clear-groups \
            timeout 5 head -c 4000 /run/tabletop-companion/fault.txt
    } 2> /dev/null | sed 's/$/\r/'
)
# The game tries again every few seconds, and the card must not be written each time.
[ "$text" != "$(cat $report 2> /dev/null)" ] || exit 0
printf '%s\n' "$text" > $report
sync $report /boot/firmware
