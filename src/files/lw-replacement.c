/* The contents go to a draft in the same folder, which is then renamed over the file. GLib's ways of doing
 * that lose the owner or the access list, or overwrite the file with no copy, and leave their drafts after a
 * kill.
 *
 * Where the file system allows, a draft has no name until the last moment, and so dies with the program. Any
 * other is locked while its writer lives, and the next writer in that folder clears away those that are not.
 */
#include "lw-replacement.h"

#include "lw-failure.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <linux/limits.h>
#include <sys/file.h>
#include <sys/xattr.h>

#define DRAFT_PREFIX ".latchwork-draft-"
#define SPARE_SUFFIX ".latchwork-copy"
#define ACCESS_LIST "system.posix_acl_access"
#define ABANDONED_SECONDS 3600
#define MAX_LINKS 40
#define BLOCK_SIZE (1 << 20)

struct _LwReplacement {
  char *path; /* With links followed */
  char *folder;
  int draft;
  char *draft_path; /* NULL while it has no name of its own */
};

static bool
fail_with_errno (GError **error)
{
  int cause = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
  return false;
}

/* Renaming over a link would cut it off from the file that it names, even one that is yet to be made. */
static char *
follow_links (const char *start)
{
  char *path = g_strdup (start);

  for (guint i = 0; i < MAX_LINKS; i++) {
    g_autofree char *target = g_file_read_link (path, NULL);
    g_autofree char *folder = g_path_get_dirname (path);

    if (!target)
      break;
    g_free (path);
    path = g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
  }
  return path;
}

/* An empty draft may be about to be locked, and some file systems have no locks; then only age tells. */
static bool
is_abandoned (int draft)
{
  bool unlocked = flock (draft, LOCK_SH | LOCK_NB) == 0;
  struct stat status;

  if ((!unlocked && errno == EWOULDBLOCK) || fstat (draft, &status) != 0)
    return false;
  return (unlocked && status.st_size > 0) || time (NULL) - status.st_mtime > ABANDONED_SECONDS;
}

static void
remove_abandoned_drafts (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name; listing && (name = g_dir_read_name (listing));) {
    g_autofree char *path =
        g_str_has_prefix (name, DRAFT_PREFIX) ? g_build_filename (folder, name, NULL) : NULL;
    int draft = path ? open (path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC) : -1;

    if (draft < 0)
      continue;
    if (is_abandoned (draft))
      g_unlink (path);
    close (draft);
  }
}

static char *
choose_draft_path (const LwReplacement *self)
{
  g_autofree char *id = g_uuid_string_random ();

  return g_strconcat (self->folder, "/" DRAFT_PREFIX, id, NULL);
}

static bool
open_draft (LwReplacement *self, mode_t mode)
{
  /* A nameless file can only be given a name through /proc. */
  if (g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR))
    self->draft = open (self->folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
  if (self->draft < 0) {
    self->draft_path = choose_draft_path (self);
    self->draft = open (self->draft_path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
  }
  if (self->draft >= 0)
    flock (self->draft, LOCK_EX);
  return self->draft >= 0;
}

LwReplacement *
lw_replacement_new (const char *path, GError **error)
{
  g_autoptr (LwReplacement) self = g_new0 (LwReplacement, 1);
  struct stat old;

  self->draft = -1;
  self->path = follow_links (path);
  self->folder = g_path_get_dirname (self->path);
  remove_abandoned_drafts (self->folder);

  bool exists = stat (path, &old) == 0;
  if (exists && !S_ISREG (old.st_mode))
    g_set_error (error, LW_FAILURE, LW_FAILURE_INVALID, _ ("It is not a regular file"));
  else if ((exists ? access (path, W_OK) != 0 : errno != ENOENT) || !open_draft (self, exists ? 0600 : 0666))
    fail_with_errno (error);
  else
    return g_steal_pointer (&self);
  return NULL;
}

static bool
write_all (int file, const char *data, gsize size)
{
  for (gsize done = 0; done < size;) {
    ssize_t n_written = TEMP_FAILURE_RETRY (write (file, data + done, size - done));

    if (n_written < 0)
      return false;
    done += n_written;
  }
  return true;
}

bool
lw_replacement_write (LwReplacement *self, const void *data, gsize size, GError **error)
{
  return write_all (self->draft, data, size) || fail_with_errno (error);
}

/* Says whether the access list, which is among the system's attributes, came along. Of those about security,
 * all but the label vouch for the old contents. */
static bool
copy_extended_attributes (const LwReplacement *self)
{
  g_autofree char *names = g_malloc (XATTR_LIST_MAX);
  g_autofree char *value = g_malloc (XATTR_SIZE_MAX);
  ssize_t length = listxattr (self->path, names, XATTR_LIST_MAX);

  /* The folder may have handed one down that the file does not have. */
  fremovexattr (self->draft, ACCESS_LIST);
  for (const char *name = names; name - names < length; name += strlen (name) + 1) {
    if (g_str_has_prefix (name, "security.") && !g_str_equal (name, "security.selinux"))
      continue;

    ssize_t size = getxattr (self->path, name, value, XATTR_SIZE_MAX);
    if (size >= 0 && fsetxattr (self->draft, name, value, size, 0) != 0 && g_str_has_prefix (name, "system."))
      return false;
  }
  return true;
}

/* Says whether the draft can stand in for the old file in every way. */
static bool
imitate (const LwReplacement *self, const struct stat *old)
{
  struct stat now;

  if (old->st_nlink > 1 || fstat (self->draft, &now) != 0)
    return false;
  if ((now.st_uid != old->st_uid || now.st_gid != old->st_gid) &&
      fchown (self->draft, old->st_uid, old->st_gid) != 0)
    return false;
  /* A file system that refuses a mode has none to lose. */
  fchmod (self->draft, old->st_mode & ACCESSPERMS);
  return copy_extended_attributes (self);
}

static bool
move_draft (LwReplacement *self, const char *path)
{
  if (fsync (self->draft) != 0 && errno != EINVAL && errno != ENOSYS)
    return false;
  if (!self->draft_path) {
    g_autofree char *handle = g_strdup_printf ("/proc/self/fd/%d", self->draft);

    self->draft_path = choose_draft_path (self);
    if (linkat (AT_FDCWD, handle, AT_FDCWD, self->draft_path, AT_SYMLINK_FOLLOW) != 0)
      return false;
  }
  if (rename (self->draft_path, path) != 0)
    return false;
  g_clear_pointer (&self->draft_path, g_free);

  int folder = open (self->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder >= 0) {
    fsync (folder);
    close (folder);
  }
  return true;
}

static bool
copy_draft (const LwReplacement *self, int file, off_t size)
{
  g_autofree char *block = g_malloc (BLOCK_SIZE);

  for (off_t done = 0; done < size;) {
    ssize_t n_read = TEMP_FAILURE_RETRY (pread (self->draft, block, BLOCK_SIZE, done));

    if (n_read <= 0 || !write_all (file, block, n_read))
      return false;
    done += n_read;
  }
  return ftruncate (file, size) == 0 && fsync (file) == 0;
}

/* For a file that has several names, or an owner whom we cannot give the draft to. This is not atomic, so the
 * room is claimed first, and the draft stands beside the file, as @spare, until that is whole again. */
static bool
overwrite (LwReplacement *self, const char *spare, GError **error)
{
  off_t size = lseek (self->draft, 0, SEEK_END);
  int file = open (self->path, O_WRONLY | O_CLOEXEC);

  if (file < 0)
    return fail_with_errno (error);

  bool lacks_room =
      fallocate (file, FALLOC_FL_KEEP_SIZE, 0, size) != 0 && (errno == ENOSPC || errno == EDQUOT);
  bool done = (!lacks_room && move_draft (self, spare)) || fail_with_errno (error);
  if (done && !copy_draft (self, file, size)) {
    const char *cause = g_strerror (errno);
    g_autofree char *name = g_filename_display_basename (spare);

    g_set_error (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                 _ ("%s. The file is only partly written; “%s”, beside it, is whole"), cause, name);
    done = false;
  }
  close (file);
  return done;
}

bool
lw_replacement_finish (LwReplacement *self, GError **error)
{
  g_autofree char *spare = g_strconcat (self->path, SPARE_SUFFIX, NULL);
  struct stat old;
  bool done = stat (self->path, &old) != 0 || imitate (self, &old)
                  ? move_draft (self, self->path) || fail_with_errno (error)
                  : overwrite (self, spare, error);

  if (done)
    g_unlink (spare);
  return done;
}

void
lw_replacement_free (LwReplacement *self)
{
  if (self->draft_path)
    g_unlink (self->draft_path);
  if (self->draft >= 0)
    close (self->draft);
  g_free (self->draft_path);
  g_free (self->folder);
  g_free (self->path);
  g_free (self);
}
