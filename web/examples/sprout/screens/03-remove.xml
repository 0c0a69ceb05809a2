<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="android:id/content" class="android.widget.FrameLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,0][720,1480]">
    <node index="0" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[56,540][664,883]">
      <node index="0" text="Remove Monstera?" resource-id="org.example.sprout:id/heading" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[104,588][616,647]" />
      <node index="1" text="Its photos and its history go with it. This cannot be undone." resource-id="org.example.sprout:id/message" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[104,675][616,751]" />
      <node index="2" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[104,779][616,855]">
        <node index="0" text="Keep" resource-id="org.example.sprout:id/keep" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[262,779][407,855]" />
        <node index="1" text="Remove" resource-id="org.example.sprout:id/confirm_removal" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[427,779][616,855]" />
      </node>
    </node>
  </node>
</hierarchy>
