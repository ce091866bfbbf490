<?xml version="1.0" encoding="UTF-8"?>
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <!-- No bindings: Openbox grabs each click to look for one, and on a busy machine it loses some. -->
  <mouse/>
</openbox_config>
