debian_install qemu-user
