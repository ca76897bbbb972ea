/* The standard streams of a rewound run, which are kept in memory to save system calls.
 *
 * The linker sends the library's calls here, by the names that build/servers.rs lists. Outside a
 * rewinder they go on to the kernel. A call that does not come here meets the filter. */
#include "control.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>

struct stream {
    char *bytes;
    /* The input's `room` is its length. */
    int64_t position, room;
};

/* Input, output and error, or null outside a rewinder. */
static struct stream *streams_in_memory;

/* Abandons the run, which needs a process of its own. */
__attribute__((noreturn)) static void decline(void);

static struct stream *stream_of(int descriptor) {
    if (descriptor < STDIN_FILENO || descriptor > STDERR_FILENO) decline();
    return &streams_in_memory[descriptor];
}

ssize_t __wrap___read(int descriptor, void *into, size_t most) {
    if (!streams_in_memory) return syscall(SYS_read, descriptor, into, most);
    if (descriptor != STDIN_FILENO) decline();
    struct stream *input = stream_of(descriptor);
    size_t left = input->room - input->position, length = most < left ? most : left;
    memcpy(into, input->bytes + input->position, length);
    input->position += length;
    return length;
}

ssize_t __wrap___write(int descriptor, const void *from, size_t length) {
    if (!streams_in_memory) return syscall(SYS_write, descriptor, from, length);
    struct stream *output = stream_of(descriptor);
    if (descriptor == STDIN_FILENO || length > (size_t)(output->room - output->position)) decline();
    memcpy(output->bytes + output->position, from, length);
    output->position += length;
    return length;
}

ssize_t __wrap_writev(int descriptor, const struct iovec *parts, int count) {
    if (!streams_in_memory) return syscall(SYS_writev, descriptor, parts, count);
    ssize_t length = 0;
    for (int index = 0; index < count; index++)
        length += __wrap___write(descriptor, parts[index].iov_base, parts[index].iov_len);
    return length;
}

off_t __wrap___lseek64(int descriptor, off_t offset, int whence) {
    if (!streams_in_memory) return syscall(SYS_lseek, descriptor, offset, whence);
    struct stream *stream = stream_of(descriptor);
    int64_t position = offset + (whence == SEEK_CUR ? stream->position : whence == SEEK_END ? stream->room : 0);
    int is_within = descriptor == STDIN_FILENO && position >= 0 && position <= stream->room;
    if (!is_within && position != stream->position) decline();
    return stream->position = position;
}

int __wrap___fstat64(int descriptor, struct stat *status) {
    if (!streams_in_memory) return syscall(SYS_fstat, descriptor, status);
    struct stream *stream = stream_of(descriptor);
    off_t length = descriptor == STDIN_FILENO ? stream->room : stream->position;
    *status = (struct stat){.st_mode = S_IFREG | 0600, .st_nlink = 1, .st_size = length, .st_blksize = 4096};
    return 0;
}

/* The names that programs and the C++ library use. */
__typeof__(__wrap___read) __wrap_read __attribute__((alias("__wrap___read")));
__typeof__(__wrap___write) __wrap_write __attribute__((alias("__wrap___write")));
__typeof__(__wrap___lseek64) __wrap_lseek64 __attribute__((alias("__wrap___lseek64")));
__typeof__(__wrap___fstat64) __wrap_fstat __attribute__((alias("__wrap___fstat64")));
