# update.sh makes the template, since the targets that this adds cannot read the examples.
translations = i18n.gettext('latchwork', preset: 'glib')[0]
