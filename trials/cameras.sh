#!/usr/bin/env bash
# Runs SignKeys on the kernel's own test cameras (vivid), in qemu, on Debian for x86-64. Run installer/test.sh first.
# The guest is Debian's kernel over this machine's own files, read-only. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
. installer/setup.sh
need_packages qemu-system-x86 busybox-static cpio kmod v4l-utils xvfb openbox

guest=$PWD/build/cameras
if [ ! -d "$guest/kernel" ]; then
    mkdir -p "$guest"
    package=$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/ {print $2; exit}')
    (cd "$guest" && apt-get download -qq "$package" && dpkg-deb -x "$package"*.deb kernel && rm ./*.deb)
fi
version=$(basename "$guest"/kernel/lib/modules/*)
depmod --basedir "$guest/kernel" "$version"

root=$guest/root
rm -rf "$root" "$guest/out"
mkdir -p "$root"/{host,modules} "$guest/out"
cp "$(command -v busybox)" "$root"
modprobe --dirname "$guest/kernel" --set-version "$version" --show-depends --all virtio_pci 9pnet_virtio 9p vivid |
    awk '$1 == "insmod" && !seen[$2]++ {print $2}' | while read -r module; do
    cp "$module" "$root/modules"
    basename "$module" >>"$root/order"
done
printf '%q ' cd "$PWD" >"$guest/out/run"
printf '&& .venv-test/bin/pytest -p no:cacheprovider -p no:hypothesispytest --color=no -v trials/cameras.py %s\n' "${*@Q}" >>"$guest/out/run"
cat >"$root/init" <<'END'
#!/busybox sh
for module in $(/busybox cat /order); do
    # Three cameras, each with a second device file that gives no pictures, as a webcam has.
    [ "$module" = vivid.ko ] && options="n_devs=3 node_types=0x20001,0x20001,0x20001 num_inputs=1,1,1" || options=
    /busybox insmod "/modules/$module" $options
done
/busybox mount -t 9p -o ro,cache=loose,msize=512000 host /host
for each in proc:proc sysfs:sys devtmpfs:dev tmpfs:dev/shm tmpfs:tmp tmpfs:run; do
    /busybox mkdir -p "/host/${each#*:}" && /busybox mount -t "${each%:*}" none "/host/${each#*:}"
done
/busybox mkdir /host/run/out && /busybox mount -t 9p out /host/run/out
HOME=/tmp PATH=/usr/bin:/usr/sbin /busybox chroot /host bash -c 'bash /run/out/run; echo $? >/run/out/status'
/busybox poweroff -f
END
chmod +x "$root/init"
(cd "$root" && find . | cpio --quiet -o -H newc) >"$guest/initrd"

qemu-system-x86_64 -accel tcg -cpu max -smp 2 -m 3G -nographic -no-reboot -nic none \
    -kernel "$guest/kernel/boot/vmlinuz-$version" -initrd "$guest/initrd" -append "console=ttyS0 loglevel=1 panic=-1" \
    -virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap \
    -virtfs "local,path=$guest/out,mount_tag=out,security_model=none" </dev/null
exit "$(cat "$guest/out/status")"
