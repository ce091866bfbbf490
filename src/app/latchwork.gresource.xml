<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/latchwork/Latchwork">
    <file>style.css</file>
    <file alias="icons/scalable/apps/io.github.latchwork.Latchwork.svg">../../data/icons/hicolor/scalable/apps/io.github.latchwork.Latchwork.svg</file>
    <file preprocess="xml-stripblanks">canvas/lw-page.ui</file>
    <file preprocess="xml-stripblanks">window/lw-window.ui</file>
    <file preprocess="xml-stripblanks">window/lw-workbench.ui</file>
  </gresource>
</gresources>
