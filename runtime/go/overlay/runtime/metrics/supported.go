// Callers rely on reading each metric that All lists, so it lists only those that lowgo has.

package metrics

func All() []Description {
	samples := make([]Sample, len(allDesc))
	for i, description := range allDesc {
		samples[i].Name = description.Name
	}
	Read(samples)
	var supported []Description
	for i, sample := range samples {
		if sample.Value.Kind() != KindBad {
			supported = append(supported, allDesc[i])
		}
	}
	return supported
}
