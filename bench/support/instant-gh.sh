#!/bin/sh
# Stands in for `gh`: an account that may push, and for whoever asks a pull request, which stays open and quiet.
pull() { printf '{"html_url":"https://github.com/benchmark/app/pull/%s","number":%s,"title":"Work","draft":%s,"head":{"ref":"work","sha":"0"},"base":{"ref":"main"}}' "$1" "$1" "${2:-false}"; }

for path; do :; done
case $* in *" --include "*) printf 'HTTP/2.0 200 OK\n\n' ;; esac
case $* in
*" GET user") echo '{"login":"benchmark"}' ;;
*" POST "*/pulls*) case $(cat) in *'"draft":true'*) pull $$ true ;; *) pull $$ ;; esac ;;
*/pulls\?* | */reviews\?*) echo '[]' ;;
*/pulls/*) pull "${path##*/}" ;;
*) echo '{"check_runs":[],"statuses":[],"workflow_runs":[]}' ;;
esac
