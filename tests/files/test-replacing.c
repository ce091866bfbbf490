/* What a file keeps when it is written again, and what a kill leaves behind. */
#include "lw-file.h"
#include "lw-replacement.h"
#include "lw-test.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <sys/xattr.h>

#define OWNER 60001
#define COLLEAGUE 60002
#define ACCESS_LIST "system.posix_acl_access"

static void
write_text (const char *path, const char *text)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) contents = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;

  lw_file_write (file, contents, &error);
  g_assert_no_error (error);
}

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static struct stat
get_status (const char *path)
{
  struct stat status;

  g_assert_no_errno (stat (path, &status));
  return status;
}

static guint
count_files_beside (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (listing))
    count++;
  return count - 1;
}

static void
test_permissions (void)
{
  g_autofree char *path = lw_test_write ("mode/lab.latch", "old");
  g_autofree char *fresh = lw_test_scratch_path ("mode/new.latch");
  mode_t usual = umask (027);

  g_assert_no_errno (g_chmod (path, 0664));
  write_text (path, "new");
  write_text (fresh, "new");
  umask (usual);
  assert_holds (path, "new");
  g_assert_cmphex (get_status (path).st_mode & ALLPERMS, ==, 0664);
  g_assert_cmphex (get_status (fresh).st_mode & ALLPERMS, ==, 0640);
}

static void
test_owner (void)
{
  g_autofree char *path = lw_test_write ("team/lab.latch", "old");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *scratch = g_path_get_dirname (folder);

  if (geteuid () != 0 || chown (path, OWNER, OWNER) != 0) {
    g_test_skip ("skipped: only root can make another user's file");
    return;
  }
  g_assert_no_errno (g_chmod (scratch, 0711));
  g_assert_no_errno (g_chmod (folder, 0777));
  g_assert_no_errno (g_chmod (path, 0666));
  write_text (path, "written by root");
  g_assert_no_errno (seteuid (COLLEAGUE));
  write_text (path, "by another");
  g_assert_no_errno (seteuid (0));
  assert_holds (path, "by another");
  g_assert_cmpuint (get_status (path).st_uid, ==, OWNER);
  g_assert_cmpuint (get_status (path).st_gid, ==, OWNER);
  g_assert_cmpuint (count_files_beside (path), ==, 0);
}

static void
test_access_list (void)
{
  const struct {
    struct posix_acl_xattr_header header;
    struct posix_acl_xattr_entry entries[5];
  } list = { { GUINT32_TO_LE (POSIX_ACL_XATTR_VERSION) },
#define ENTRY(tag, rights, id) { GUINT16_TO_LE (tag), GUINT16_TO_LE (rights), GUINT32_TO_LE (id) }
             { ENTRY (ACL_USER_OBJ, 6, -1), ENTRY (ACL_USER, 6, COLLEAGUE), ENTRY (ACL_GROUP_OBJ, 0, -1),
               ENTRY (ACL_MASK, 6, -1), ENTRY (ACL_OTHER, 0, -1) } };
  g_autofree char *path = lw_test_write ("listed/lab.latch", "old");
  g_autofree char *plain = lw_test_write ("listed/plain.latch", "old");
  g_autofree char *folder = g_path_get_dirname (path);
  char kept[sizeof list];

  if (setxattr (path, ACCESS_LIST, &list, sizeof list, 0) != 0) {
    g_test_skip ("skipped: this file system has no access lists");
    return;
  }
  write_text (path, "new");
  g_assert_cmpint (getxattr (path, ACCESS_LIST, kept, sizeof kept), ==, sizeof list);
  g_assert_cmpmem (kept, sizeof kept, &list, sizeof list);

  g_assert_no_errno (setxattr (folder, "system.posix_acl_default", &list, sizeof list, 0));
  write_text (plain, "new");
  g_assert_cmpint (getxattr (plain, ACCESS_LIST, kept, sizeof kept), ==, -1);
}

static void
test_links (void)
{
  g_autofree char *other = lw_test_write ("links/other", "");
  g_autofree char *path = lw_test_scratch_path ("links/lab.latch");
  g_autofree char *soft = lw_test_scratch_path ("links/soft.latch");
  g_autofree char *hard = lw_test_scratch_path ("links/hard.latch");

  g_assert_no_errno (symlink ("lab.latch", soft));
  write_text (soft, "first");
  assert_holds (path, "first");
  g_assert_no_errno (link (path, hard));
  write_text (soft, "the second");
  assert_holds (hard, "the second");
  write_text (hard, "third");
  assert_holds (soft, "third");
  g_assert_cmpuint (count_files_beside (other), ==, 3);
}

static void
test_kill (void)
{
  g_autofree char *path = lw_test_write ("killed/lab.latch", "old");
  pid_t child = fork ();
  int status;

  if (child == 0) {
    lw_replacement_write (lw_replacement_new (path, NULL), "half", 4, NULL);
    (void)raise (SIGKILL);
  }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_true (WIFSIGNALED (status));
  assert_holds (path, "old");
  write_text (path, "new");
  g_assert_cmpuint (count_files_beside (path), ==, 0);
}

/* As a kill leaves them where a file cannot be nameless. */
static void
test_abandoned_drafts (void)
{
  g_autofree char *path = lw_test_write ("drafts/lab.latch", "old");
  g_autofree char *abandoned = lw_test_write ("drafts/.latchwork-draft-1", "half");
  g_autofree char *busy = lw_test_write ("drafts/.latchwork-draft-2", "half");
  int lock = open (busy, O_RDWR);

  g_assert_no_errno (flock (lock, LOCK_EX));
  write_text (path, "new");
  g_assert_false (g_file_test (abandoned, G_FILE_TEST_EXISTS));
  assert_holds (busy, "half");
  close (lock);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/replacing/permissions", test_permissions);
  g_test_add_func ("/replacing/owner", test_owner);
  g_test_add_func ("/replacing/access-list", test_access_list);
  g_test_add_func ("/replacing/links", test_links);
  g_test_add_func ("/replacing/kill", test_kill);
  g_test_add_func ("/replacing/abandoned-drafts", test_abandoned_drafts);
  return g_test_run ();
}
