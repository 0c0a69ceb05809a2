package org.example.sprout.ui

import android.view.LayoutInflater
import android.view.ViewGroup
import androidx.recyclerview.widget.RecyclerView
import java.time.LocalDate
import org.example.sprout.data.DueDates
import org.example.sprout.data.Plant
import org.example.sprout.databinding.ItemPlantBinding

class PlantAdapter(private val onTap: (Plant) -> Unit) : RecyclerView.Adapter<PlantAdapter.Row>() {
    class Row(val binding: ItemPlantBinding) : RecyclerView.ViewHolder(binding.root)

    private var plants = emptyList<Plant>()

    fun show(latest: List<Plant>) {
        plants = latest
        notifyDataSetChanged()
    }

    override fun getItemCount() = plants.size

    override fun onCreateViewHolder(parent: ViewGroup, type: Int) =
        Row(ItemPlantBinding.inflate(LayoutInflater.from(parent.context), parent, false))

    override fun onBindViewHolder(row: Row, position: Int) {
        val plant = plants[position]
        row.binding.thumbnail.setImageURI(plant.cover)
        row.binding.name.text = plant.name
        row.binding.room.text = plant.room
        row.binding.due.text = DueDates.describe(row.itemView.resources, plant.dueOn, LocalDate.now())
        row.itemView.setOnClickListener { onTap(plant) }
    }
}
