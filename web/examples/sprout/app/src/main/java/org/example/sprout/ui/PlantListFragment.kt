package org.example.sprout.ui

import android.os.Bundle
import android.view.View
import androidx.fragment.app.Fragment
import java.time.LocalDate
import org.example.sprout.R
import org.example.sprout.data.Garden
import org.example.sprout.databinding.FragmentPlantListBinding

class PlantListFragment : Fragment(R.layout.fragment_plant_list) {
    override fun onViewCreated(view: View, state: Bundle?) {
        val binding = FragmentPlantListBinding.bind(view)
        val adapter = PlantAdapter { plant -> goTo(PlantDetailFragment(), plant.id) }
        binding.plantList.adapter = adapter
        binding.search.setOnClickListener { requireActivity().onSearchRequested() }
        binding.addPlant.setOnClickListener { goTo(EditPlantFragment()) }

        Garden.plants.observe(viewLifecycleOwner) { plants ->
            adapter.show(plants)
            binding.summary.text = when (val thirsty = Garden.dueBy(LocalDate.now()).size) {
                0 -> getString(R.string.all_done)
                else -> resources.getQuantityString(R.plurals.need_water, thirsty, thirsty)
            }
        }
    }
}
