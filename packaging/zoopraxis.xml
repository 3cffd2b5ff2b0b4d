<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zoopraxis-run">
    <comment>Zoopraxis run</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="zoopraxis"/>
    <glob pattern="*.zoorun"/>
    <magic priority="60">
      <!-- SQLite's application_id. -->
      <match type="string" offset="68" value="ZooP"/>
    </magic>
  </mime-type>
</mime-info>
