#pragma once

// The parts of mbedtls that core/crypto uses.
#define MBEDTLS_HAVE_ASM
#define MBEDTLS_AES_C
#ifdef __x86_64__
#define MBEDTLS_AESNI_C
#endif
#define MBEDTLS_BASE64_C
#define MBEDTLS_CIPHER_C
#define MBEDTLS_CIPHER_MODE_CBC
#define MBEDTLS_CIPHER_MODE_CFB
#define MBEDTLS_CIPHER_MODE_CTR
#define MBEDTLS_GCM_C
#define MBEDTLS_MD_C
#define MBEDTLS_MD5_C
#define MBEDTLS_SHA1_C
#define MBEDTLS_SHA256_C
#define MBEDTLS_SHA512_C
// Tables that are filled on first use would not be safe between threads.
#define MBEDTLS_AES_ROM_TABLES
