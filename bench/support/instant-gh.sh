#!/bin/sh
# Stands in for `gh`: an account that may push, and a pull request for whoever asks.
case $* in
*" GET user") echo '{"login":"benchmark"}' ;;
*" GET "*/pulls\?*) echo '[]' ;;
*" POST "*/pulls*) echo '{"html_url":"https://github.com/benchmark/app/pull/1","number":1}' ;;
*) echo '{}' ;;
esac
