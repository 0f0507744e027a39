/* The guest tells qemu's plugin where a call starts and ends by closing descriptors that are not open. */
#pragma once

enum { MARK_START = 0x7ace0001, MARK_END };
