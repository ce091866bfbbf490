<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="latchwork">
  <enum id="io.github.latchwork.Latchwork.Theme">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>
  <enum id="io.github.latchwork.Latchwork.Palette">
    <value nick="standard" value="0"/>
    <value nick="high-contrast" value="1"/>
    <value nick="color-blind" value="2"/>
  </enum>
  <enum id="io.github.latchwork.Latchwork.PinNames">
    <value nick="on-hover" value="0"/>
    <value nick="always" value="1"/>
  </enum>
  <enum id="io.github.latchwork.Latchwork.Radix">
    <value nick="hex" value="0"/>
    <value nick="unsigned" value="1"/>
    <value nick="signed" value="2"/>
    <value nick="binary" value="3"/>
  </enum>
  <enum id="io.github.latchwork.Latchwork.Symbols">
    <value nick="ansi" value="0"/>
    <value nick="iec" value="1"/>
  </enum>
  <schema id="io.github.latchwork.Latchwork" path="/io/github/latchwork/Latchwork/">
    <key name="theme" enum="io.github.latchwork.Latchwork.Theme"><default>'system'</default></key>
    <key name="palette" enum="io.github.latchwork.Latchwork.Palette"><default>'standard'</default></key>
    <key name="show-grid" type="b"><default>true</default></key>
    <key name="snap" type="b"><default>true</default></key>
    <key name="pin-names" enum="io.github.latchwork.Latchwork.PinNames"><default>'on-hover'</default></key>
    <key name="wire-colors" type="b"><default>true</default></key>
    <key name="radix" enum="io.github.latchwork.Latchwork.Radix"><default>'hex'</default></key>
    <key name="symbols" enum="io.github.latchwork.Latchwork.Symbols"><default>'ansi'</default></key>
    <key name="muted" type="b"><default>false</default></key>
    <key name="show-library" type="b"><default>true</default></key>
    <key name="show-inspector" type="b"><default>true</default></key>
    <key name="window-size" type="(ii)"><default>(1360, 820)</default></key>
    <key name="window-maximized" type="b"><default>false</default></key>
    <key name="recent-files" type="as"><default>[]</default></key>
    <key name="linked-files" type="as"><default>[]</default></key>
  </schema>
</schemalist>
