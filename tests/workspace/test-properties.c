/* Properties that are fields. */
#include "lw-properties.h"

#define TEST_TYPE_THING (test_thing_get_type ())
G_DECLARE_FINAL_TYPE (TestThing, test_thing, TEST, THING, GObject)

struct _TestThing {
  GObject parent_instance;
  bool flag, neighbour;
  guint count;
  char *long_name;
  GStrv words;
  GObject *friend;
};

G_DEFINE_FINAL_TYPE (TestThing, test_thing, G_TYPE_OBJECT)

static void
test_thing_class_init (TestThingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_object_finalize;
  lw_class_add_property (klass, TestThing, flag, G_TYPE_BOOLEAN);
  lw_class_add_property (klass, TestThing, count, G_TYPE_UINT);
  lw_class_add_property (klass, TestThing, long_name, G_TYPE_STRING);
  lw_class_add_property (klass, TestThing, words, G_TYPE_STRV);
  lw_class_add_property (klass, TestThing, friend, G_TYPE_OBJECT);
}

static void
test_thing_init (TestThing *self)
{
  self->neighbour = true;
}

static void
count_cb (guint *count)
{
  ++*count;
}

static void
test_only_a_change_is_notified (void)
{
  TestThing *thing = g_object_new (TEST_TYPE_THING, "flag", TRUE, "count", 3, "long-name", "a", NULL);
  guint n_notified = 0;

  g_signal_connect_swapped (thing, "notify", G_CALLBACK (count_cb), &n_notified);
  g_object_set (thing, "flag", TRUE, "count", 3, "long-name", "a", NULL);
  g_assert_cmpuint (n_notified, ==, 0);
  g_object_set (thing, "flag", FALSE, "count", 4, "long-name", NULL, NULL);
  g_assert_cmpuint (n_notified, ==, 3);
  g_assert_false (thing->flag);
  g_assert_true (thing->neighbour);
  g_assert_cmpuint (thing->count, ==, 4);
  g_assert_null (thing->long_name);
  g_assert_finalize_object (thing);
}

static void
test_fields_own_their_values (void)
{
  GObject *first = g_object_new (G_TYPE_OBJECT, NULL);
  GObject *second = g_object_new (G_TYPE_OBJECT, NULL);
  TestThing *thing =
      g_object_new (TEST_TYPE_THING, "friend", first, "words", (const char *[]){ "a", NULL }, NULL);

  g_object_set (thing, "friend", second, NULL);
  g_assert_finalize_object (first);
  g_assert_cmpuint (second->ref_count, ==, 2);
  g_assert_cmpstr (thing->words[0], ==, "a");
  g_assert_finalize_object (thing);
  g_assert_finalize_object (second);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/properties/only-a-change-is-notified", test_only_a_change_is_notified);
  g_test_add_func ("/properties/fields-own-their-values", test_fields_own_their_values);
  return g_test_run ();
}
