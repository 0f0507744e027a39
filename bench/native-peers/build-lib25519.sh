#!/usr/bin/env bash
# build-lib25519.sh FOLDER: builds FOLDER/built/lib25519.so from Debian's source package, on x64. It installs nothing.
# The library keeps every implementation that could be the fastest, so that the benchmark can race them.
set -euo pipefail
cd "${1:?usage: build-lib25519.sh FOLDER}"
mirror=$(apt-get indextargets --format '$(REPO_URI)' | grep -v security | sed -n 1p || true)
[ -n "$mirror" ] || { echo 'lib25519 comes from Debian, so this needs Debian, after apt-get update.' >&2; exit 1; }

# The package comes from sid, through lists of its own that leave the system's alone.
mkdir -p lists/partial cache none source built
for kind in deb deb-src; do
  echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main"
done > sid.list
sid() {
  apt-get -qq -o Dir::Etc::sourcelist="$PWD/sid.list" -o Dir::Etc::sourceparts="$PWD/none" \
    -o Dir::State::lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}
sid update
sid source --download-only lib25519
sid download librandombytes-dev
dpkg-deb -x librandombytes-dev*.deb root
tar xf lib25519_*.orig.tar.xz -C source --strip-components=1
export CPATH=$PWD/root/usr/include
cd source
cp version ../built/

# Everything is compiled once for each file in compilers/. Some releases leave ADX and IFMA out of that folder.
mv skipcompilers/amd64+*avx2+adx skipcompilers/amd64+*avx2+adx.c skipcompilers/*ifma* compilers 2>/dev/null || true
sed -i /^clang/d compilers/amd64+* compilers/default
if grep -qw adx /proc/cpuinfo; then
  rm -f compilers/amd64+*{avx,avx2}{,.c}
  # A sticky folder is skipped. These implementations are for CPUs without mulx.
  chmod +t crypto_{nP,nPbatch,nG,mGnP}/*/*maa[45]*
fi
# No row times a multiscalar multiplication.
find crypto_multiscalar -mindepth 2 -maxdepth 2 -type d ! -name amd64-64 -exec chmod +t {} +

./configure --no-valgrind --no-trim > configure.log
make -j"$(nproc)" -C build/amd64 package/lib/lib25519.a > make.log 2>&1 || { tail make.log >&2; exit 1; }

# Signing would use the library's own choice of multiplication, so its call goes through a pointer that the benchmark sets.
cat > chosen.c <<'END'
void (*lib25519_chosen_nG)(unsigned char *, const unsigned char *);
void __wrap_lib25519_nG_merged25519(unsigned char *point, const unsigned char *scalar) { lib25519_chosen_nG(point, scalar); }
END
cc -O2 -fPIC -shared -o ../built/lib25519.so chosen.c -Wl,--wrap=lib25519_nG_merged25519 \
  -Wl,--whole-archive build/amd64/package/lib/lib25519.a -Wl,--no-whole-archive \
  ../root/usr/lib/x86_64-linux-gnu/librandombytes-kernel.a
