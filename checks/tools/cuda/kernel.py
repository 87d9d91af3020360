"""Has the first GPU add one to a number, through the driver alone. Prints the device's name."""

from __future__ import annotations

import ctypes
from ctypes import byref, c_size_t, c_void_p

# The driver compiles this for whatever device it has.
KERNEL = b"""
.version 6.0
.target sm_50
.address_size 64
.visible .entry increment(.param .u64 cell)
{
    .reg .b32 %r<3>;
    .reg .b64 %rd<3>;
    ld.param.u64 %rd1, [cell];
    cvta.to.global.u64 %rd2, %rd1;
    ld.global.u32 %r1, [%rd2];
    add.s32 %r2, %r1, 1;
    st.global.u32 [%rd2], %r2;
    ret;
}
"""
BEFORE = 41


def main() -> str | None:
    """Returns what went wrong."""
    driver = ctypes.CDLL("libcuda.so.1")

    def call(function: str, *arguments: object) -> None:
        status = driver[function](*arguments)
        if status != 0:
            name = ctypes.c_char_p()
            driver.cuGetErrorName(status, byref(name))
            raise SystemExit(f"{function}: {name.value.decode() if name.value else status}")

    device, context, module, kernel = ctypes.c_int(), c_void_p(), c_void_p(), c_void_p()
    call("cuInit", 0)
    call("cuDeviceGet", byref(device), 0)
    call("cuDevicePrimaryCtxRetain", byref(context), device)
    call("cuCtxSetCurrent", context)
    call("cuModuleLoadData", byref(module), KERNEL)
    call("cuModuleGetFunction", byref(kernel), module, b"increment")

    number, cell = ctypes.c_uint32(BEFORE), ctypes.c_uint64()
    size = c_size_t(ctypes.sizeof(number))
    call("cuMemAlloc_v2", byref(cell), size)
    call("cuMemcpyHtoD_v2", cell, byref(number), size)
    call("cuLaunchKernel", kernel, 1, 1, 1, 1, 1, 1, 0, None, (c_void_p * 1)(ctypes.addressof(cell)), None)
    call("cuCtxSynchronize")
    call("cuMemcpyDtoH_v2", byref(number), cell, size)
    if number.value != BEFORE + 1:
        return f"the kernel made {number.value} of {BEFORE} + 1"

    label = ctypes.create_string_buffer(256)
    call("cuDeviceGetName", label, len(label), device)
    print(label.value.decode())
    return None
