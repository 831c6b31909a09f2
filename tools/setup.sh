#!/bin/sh
# Install the system's packages that a make target needs and that are missing. Debian and Ubuntu.
# Usage: tools/setup.sh GROUP...
set -eu

packages_of() {
  case $1 in
    book) echo ca-certificates build-essential libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 \
      "$(for_python venv)" "$(for_python dev)" ;;
    test) echo git chromium chromium-headless-shell firefox-esr \
      fonts-dejavu-core fonts-lohit-deva fonts-wqy-microhei ;;
    lint) command -v npm >/dev/null || echo npm ;;
    bundle) echo binutils xz-utils "$(for_python tk)" ;;
    bundle-test) echo debootstrap xvfb x11-utils ;;
    windows-test) echo wine wine64 gcc-mingw-w64-x86-64-win32 nsis ;;
    *) echo "No such group: $1" >&2 && exit 2 ;;
  esac
}

python=${PYTHON:-python3}

# Debian splits its Python into packages. A Python from elsewhere is whole.
for_python() {
  "$python" -c "import sys
if sys.base_prefix == '/usr': print('python%d.%d-$1' % sys.version_info[:2])"
}

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

"$python" -c "import sys
if sys.version_info < (3, 11):
    sys.exit('Bitpress needs Python 3.11 or later. Name one: make PYTHON=python3.11')"
command -v apt-get >/dev/null || exit 0 # docs/building.md says what other systems need

missing=
for group in "$@"; do
  packages=$(packages_of "$group")
  for package in $packages; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing="$missing $package"
  done
done

# Ubuntu has its browsers as snaps, which apt cannot install under these names.
if grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
  missing=$(echo "$missing" | sed 's/ chromium[a-z-]*//g; s/ firefox-esr//')
  case " $* " in *" test "*)
    for browser in chromium firefox; do
      command -v $browser >/dev/null ||
        echo "The tests in $browser will be skipped. For them: sudo snap install $browser"
    done ;;
  esac
fi
[ -n "$missing" ] || exit 0

echo "About to install with apt, as root:$missing"
as_root apt-get update -qq || echo "Some package lists are out of date. Going on." >&2
# shellcheck disable=SC2086
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
  -o DPkg::Lock::Timeout=600 -o Acquire::Retries=3 $missing >/dev/null
