<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="android:id/content" class="android.widget.FrameLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,0][720,1480]">
    <node index="0" text="" resource-id="org.example.sprout:id/toolbar" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,56][720,172]">
      <node index="0" text="Settings" resource-id="org.example.sprout:id/title" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[20,84][700,144]" />
    </node>
    <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,172][720,1320]">
      <node index="0" text="Reminders" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,192][688,234]" />
      <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,254][688,670]">
        <node index="0" text="Daily reminder" resource-id="org.example.sprout:id/reminders_enabled" class="android.widget.Switch" package="org.example.sprout" content-desc="" checked="true" clickable="true" bounds="[68,290][652,346]" />
        <node index="1" text="Remind me at 8:30" resource-id="org.example.sprout:id/reminder_time" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[68,386][652,442]" />
        <node index="2" text="Vibrate" resource-id="org.example.sprout:id/vibrate" class="android.widget.Switch" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[68,482][652,538]" />
        <node index="3" text="Holiday mode" resource-id="org.example.sprout:id/open_holiday" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[68,578][652,634]" />
      </node>
      <node index="2" text="Appearance" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,690][688,732]" />
      <node index="3" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,752][688,976]">
        <node index="0" text="Dark theme" resource-id="org.example.sprout:id/dark_theme" class="android.widget.Switch" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[68,788][652,844]" />
        <node index="1" text="Weeks start on Monday" resource-id="org.example.sprout:id/monday_first" class="android.widget.Switch" package="org.example.sprout" content-desc="" checked="true" clickable="true" bounds="[68,884][652,940]" />
      </node>
      <node index="4" text="Your data" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,996][688,1037]" />
      <node index="5" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1057][688,1281]">
        <node index="0" text="Export a backup" resource-id="org.example.sprout:id/export_backup" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[68,1093][652,1149]" />
        <node index="1" text="Restore a backup" resource-id="org.example.sprout:id/import_backup" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[68,1189][652,1245]" />
      </node>
    </node>
    <node index="2" text="" resource-id="org.example.sprout:id/navigation" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,1320][720,1448]">
      <node index="0" text="Plants" resource-id="org.example.sprout:id/tab_plants" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[0,1335][227,1433]" />
      <node index="1" text="Calendar" resource-id="org.example.sprout:id/tab_calendar" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[247,1335][473,1433]" />
      <node index="2" text="Settings" resource-id="org.example.sprout:id/tab_settings" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[493,1335][720,1433]" />
    </node>
  </node>
</hierarchy>
