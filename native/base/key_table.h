/*
 * The memory for one public key's table. A host makes it blank and keeps it alive while any request names it. The first
 * request to meet it fills it, and after that it never changes. All of it is public.
 */
#pragma once

#include "base/compiler.h"

enum { TABLE_BLANK, TABLE_FILLING, TABLE_FILLED, TABLE_USELESS };

typedef struct key_table {
  /* The host sets these, and zeroes the rest of the head. */
  uint32_t serial, bytes; /* the second counts `entries` */
  uint32_t holders;
  void *allocation;

  uint32_t state;
  /* These say whose table it is. It serves no other key, curve or engine. */
  const void *filler, *family;
  uint32_t slot;
  uint8_t key[162];
  uint8_t engine;      /* its place in the lists of the methods that read the table */
  uint8_t width;       /* of its windows, or 0 for a comb */
  uint8_t signer[128]; /* XEdDSA's point for the key */
  ALIGNED(64) uint8_t entries[];
} key_table;
